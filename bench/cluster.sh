# Starts a standalone Spark cluster on loopback, with two workers of one core. It is sourced after shared.sh.
export SPARK_HOME SPARK_LOCAL_IP=127.0.0.1
cd "$scratch" || exit

master=spark://127.0.0.1:17077
"$SPARK_HOME/bin/spark-class" org.apache.spark.deploy.master.Master -h 127.0.0.1 -p 17077 --webui-port 0 &>master.log &
until grep -q ALIVE master.log; do sleep 1; done
for worker in 1 2; do
  "$SPARK_HOME/bin/spark-class" org.apache.spark.deploy.worker.Worker -c 1 -m 1g -d "$scratch/worker$worker" --webui-port 0 "$master" &>"worker$worker.log" &
done
until [ "$(grep -c 'Registering worker' master.log)" = 2 ]; do sleep 1; done

# The command "submit" runs our job there.
cat >bin/submit <<END
#!/usr/bin/env bash
"$SPARK_HOME/bin/spark-submit" --master $master --executor-memory 512m --conf spark.ui.enabled=false \
  "$root"/amd.spark/target/amd.spark-*[0-9].jar "\$@" 2>driver.log || { tail driver.log >&2; exit 2; }
END
chmod +x bin/submit
